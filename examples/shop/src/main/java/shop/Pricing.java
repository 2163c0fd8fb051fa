package shop;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.springframework.stereotype.Component;

@Component
@RequiredArgsConstructor
public class Pricing {
    private static final BigDecimal FREE_SHIPPING_FROM = new BigDecimal("50");
    private static final BigDecimal SHIPPING = new BigDecimal("4.90");
    private static final int MAX_PERCENT_OFF = 40;

    private final Coupons coupons;

    public BigDecimal total(List<OrderLine> lines, Customer.Tier tier, String coupon) {
        BigDecimal goods = lines.stream()
                .map(line -> line.price().multiply(BigDecimal.valueOf(line.quantity())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        int percentOff =
                switch (tier) {
                    case GOLD -> 10;
                    case SILVER -> 5;
                    case STANDARD -> 0;
                };
        if (coupon != null) {
            percentOff += coupons.percentOff(coupon).orElseThrow(() -> new OrderException("unknown coupon " + coupon));
        }
        BigDecimal share = BigDecimal.valueOf(100 - Math.min(percentOff, MAX_PERCENT_OFF), 2);
        BigDecimal net = goods.multiply(share).setScale(2, RoundingMode.HALF_UP);
        return net.compareTo(FREE_SHIPPING_FROM) >= 0 ? net : net.add(SHIPPING);
    }
}
