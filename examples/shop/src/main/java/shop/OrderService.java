package shop;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Clock;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

@Slf4j
@Service
@RequiredArgsConstructor
public class OrderService {
    private static final int REVIEW_FROM_RISK = 70;
    private static final int TRUSTED_AFTER_ORDERS = 5;

    private final CustomerRepository customers;
    private final OrderRepository orders;
    private final Inventory inventory;
    private final Pricing pricing;
    private final FraudCheck fraudCheck;
    private final PaymentGateway payments;
    private final Mailer mailer;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    public Order place(@NotNull @Valid OrderRequest request) {
        Customer customer = customers
                .findById(request.customerId())
                .orElseThrow(() -> new OrderException("unknown customer " + request.customerId()));
        if (customer.isBlocked()) {
            throw new OrderException("customer is blocked");
        }
        for (OrderLine line : request.lines()) {
            if (inventory.available(line.sku()) < line.quantity()) {
                throw new OrderException("out of stock: " + line.sku());
            }
        }

        Order order = new Order();
        order.setCustomerId(customer.getId());
        order.setLines(request.lines());
        order.setTotal(pricing.total(request.lines(), customer.getTier(), request.coupon()));
        order.setPlacedAt(clock.instant());
        boolean isTrusted = orders.countByCustomerId(customer.getId()) >= TRUSTED_AFTER_ORDERS;
        if (!isTrusted && fraudCheck.risk(customer, order.getTotal()) >= REVIEW_FROM_RISK) {
            log.warn("Holding an order of customer {} for review", customer.getId());
            order.setStatus(Order.Status.AWAITING_REVIEW);
            return orders.save(order);
        }

        order.setPaymentId(charge(customer, order.getTotal()));
        order.setStatus(Order.Status.PAID);
        request.lines().forEach(line -> inventory.reserve(line.sku(), line.quantity()));
        mailer.send(customer.getEmail(), "Thank you for your order");
        events.publishEvent(new OrderEvent("placed", customer.getId(), order.getTotal()));
        return orders.save(order);
    }

    public void cancel(long orderId) {
        Order order = orders.findById(orderId).orElseThrow(() -> new OrderException("unknown order " + orderId));
        if (order.getStatus() == Order.Status.SHIPPED) {
            throw new OrderException("a shipped order cannot be cancelled");
        }
        if (order.getStatus() == Order.Status.CANCELLED) {
            return;
        }
        if (order.getStatus() == Order.Status.PAID) {
            payments.refund(order.getPaymentId(), order.getTotal());
            order.getLines().forEach(line -> inventory.release(line.sku(), line.quantity()));
        }
        order.setStatus(Order.Status.CANCELLED);
        orders.save(order);
    }

    private String charge(Customer customer, BigDecimal amount) {
        if (customer.getCredit() != null && customer.getCredit().compareTo(amount) >= 0) {
            return "credit";
        }
        try {
            Payment payment = payments.charge(customer.getId(), amount);
            if (payment instanceof Payment.Declined declined && declined.canRetry()) {
                payment = payments.charge(customer.getId(), amount);
            }
            if (payment instanceof Payment.Approved approved) {
                return approved.id();
            }
            throw new OrderException("payment declined");
        } catch (IOException unreachable) {
            log.error("The payment provider did not answer", unreachable);
            throw new OrderException("payment provider unavailable");
        }
    }
}
