package shop;

import java.io.IOException;
import java.math.BigDecimal;

public interface PaymentGateway {
    Payment charge(long customerId, BigDecimal amount) throws IOException;

    void refund(String paymentId, BigDecimal amount);
}
